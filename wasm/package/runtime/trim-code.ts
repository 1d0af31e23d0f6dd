// Replaces code that did not execute with `unreachable`, so that it traps instead of running.
import { concatenate, type Encoded, encodeUnsigned } from "./binary.ts";
import { type Coverage, startsBasicBlock } from "./coverage.ts";
import { decodeInstructions, type Instruction, Opcode } from "./instructions.ts";
import { Section, type WasmModule } from "./module.ts";

/**
 * Shorter branches are retained even if they did not execute. They are mostly cases of inlined
 * containers, such as a hash collision, which depend on heap addresses.
 */
const minRemovedBranchBytes = 64;

const trappingBody = Uint8Array.of(0, Opcode.unreachable, Opcode.end);

/** Returns the index of the `else` or `end` that closes the block containing `instructions[index]`. */
function findBlockEnd(instructions: Instruction[], index: number): number {
  for (let depth = 0; ; index++) {
    const { opcode } = instructions[index] as Instruction;
    if (depth === 0 && (opcode === Opcode.end || opcode === Opcode.else)) return index;
    if (opcode === Opcode.block || opcode === Opcode.loop || opcode === Opcode.if) depth++;
    if (opcode === Opcode.end) depth--;
  }
}

export function trimBody(body: Uint8Array, coverage: Coverage): Uint8Array {
  const getProbes = (probes: Uint8Array) =>
    probes.subarray(body.byteOffset, body.byteOffset + body.length);
  const probes = getProbes(coverage.overall);
  if (!probes.includes(1)) return trappingBody;
  // The branches of kernels and of the allocator depend on the user's swipes.
  if (getProbes(coverage.inference).includes(1)) return body;

  const instructions = decodeInstructions(body);
  const parts: Encoded[] = [];
  let copiedEnd = 0;
  for (let index = 0; index < instructions.length; index++) {
    const { start } = instructions[index] as Instruction;
    if (!startsBasicBlock(instructions, index) || probes[start]) continue;
    // Control flow is structured, so the rest of the block can be entered only here.
    index = findBlockEnd(instructions, index);
    const end = (instructions[index] as Instruction).start;
    if (end - start < minRemovedBranchBytes) continue;
    parts.push(body.subarray(copiedEnd, start), Opcode.unreachable);
    copiedEnd = end;
  }
  return concatenate([parts, body.subarray(copiedEnd)]);
}

/** Returns the element section, in which all removed functions are replaced by one of them. */
export function trimElements(module: WasmModule, trimmedBodies: Uint8Array[]): Encoded[] {
  const { importedFunctionCount } = module;
  const trappingFunction = importedFunctionCount + trimmedBodies.indexOf(trappingBody);
  return module.readSection(Section.element, (reader) => {
    const start = reader.offset;
    if (reader.readByte() !== 0 || reader.readByte() !== Opcode.i32Const)
      throw new Error("unsupported element segment: expected table 0 and a constant offset");
    reader.readSigned();
    reader.readByte();
    const header = reader.bytes.subarray(start, reader.offset);
    const functions = reader
      .readVector(() => reader.readUnsigned())
      .map((index) =>
        trimmedBodies[index - importedFunctionCount] === trappingBody ? trappingFunction : index,
      );
    return [header, encodeUnsigned(functions.length), functions.map(encodeUnsigned)];
  });
}
