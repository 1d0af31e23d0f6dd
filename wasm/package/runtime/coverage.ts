// Records which basic blocks of a module execute, in a second memory that the module exports.
import { type Encoded, encodeSized, encodeUnsigned } from "./binary.ts";
import { decodeInstructions, type Instruction, Opcode } from "./instructions.ts";
import { Section, type WasmModule } from "./module.ts";
import { runWorkload } from "./profile.ts";

/** Each array is indexed like the coverage memory, and is nonzero where a basic block executed. */
export interface Coverage {
  overall: Uint8Array;
  /** Only while a network ran, as opposed to while the runtime started or a model loaded. */
  inference: Uint8Array;
  /** The result of `runWorkload`. */
  outputHash: string;
}

const coverageExportName = "coverage";

const pageBytes = 65_536;
const memoryKind = 2;
/** In the alignment field of a memory access, the flag for an explicit memory index. */
const memoryIndexFlag = 0x40;
const coverageMemoryIndex = 1;

const branchingOpcodes = new Set<number>([Opcode.if, Opcode.else, Opcode.end, Opcode.brIf]);

/** Whether `instructions[index]` can be skipped although its predecessor executes, or the reverse. */
export function startsBasicBlock(instructions: Instruction[], index: number): boolean {
  return index === 0 || branchingOpcodes.has((instructions[index - 1] as Instruction).opcode);
}

/**
 * The coverage memory has a byte for each byte of the stock module, which is set to 1 when the basic
 * block that starts there executes. So it is indexed by `body.byteOffset + instruction.start`.
 */
function instrumentModule(module: WasmModule): Uint8Array<ArrayBuffer> {
  const pageCount = Math.ceil(module.bytes.length / pageBytes);
  const exports = module.readSection(Section.export, (reader): Encoded => {
    return [
      encodeSized(reader.readSized()),
      reader.readByte(),
      encodeUnsigned(reader.readUnsigned()),
    ];
  });
  const name = encodeSized(new TextEncoder().encode(coverageExportName));
  return module.encode({
    [Section.memory]: [[0, encodeUnsigned(pageCount)]],
    [Section.export]: [...exports, [name, memoryKind, coverageMemoryIndex]],
    [Section.code]: module.bodies.map(instrumentBody),
  });
}

const probePrefix = Uint8Array.of(
  ...[Opcode.i32Const, 0, Opcode.i32Const, 1],
  ...[Opcode.i32Store8, memoryIndexFlag, coverageMemoryIndex],
);

function instrumentBody(body: Uint8Array): Encoded {
  const instructions = decodeInstructions(body);
  const parts: Encoded[] = [];
  let copiedEnd = 0;
  instructions.forEach(({ start }, index) => {
    if (!startsBasicBlock(instructions, index)) return;
    parts.push(
      body.subarray(copiedEnd, start),
      probePrefix,
      encodeUnsigned(body.byteOffset + start),
    );
    copiedEnd = start;
  });
  return encodeSized([parts, body.subarray(copiedEnd)]);
}

function mergeInto(target: Uint8Array, source: Uint8Array): void {
  for (let index = source.indexOf(1); index >= 0; index = source.indexOf(1, index + 1))
    target[index] = 1;
}

/** Runs the workload of `models` on an instrumented copy of `module`. */
export async function measureCoverage(module: WasmModule, models: Uint8Array[]): Promise<Coverage> {
  const length = module.bytes.length;
  const [overall, inference] = [new Uint8Array(length), new Uint8Array(length)];
  let probes = Buffer.alloc(0);
  // The library does not expose its instance, and would compile the binary once for each copy.
  const { instantiate } = WebAssembly;
  const compiled = new WebAssembly.Module(instrumentModule(module));
  Reflect.set(WebAssembly, "instantiate", async (_: unknown, imports: WebAssembly.Imports) => {
    const instance = await instantiate(compiled, imports);
    probes = Buffer.from((instance.exports[coverageExportName] as WebAssembly.Memory).buffer);
    return { instance, module: compiled };
  });
  try {
    const outputHash = await runWorkload(module.bytes, models, async (runAll) => {
      mergeInto(overall, probes);
      probes.fill(0);
      await runAll();
      mergeInto(inference, probes);
    });
    mergeInto(overall, inference);
    return { overall, inference, outputHash };
  } finally {
    WebAssembly.instantiate = instantiate;
  }
}
