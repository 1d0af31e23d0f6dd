// Zeroes the strings that only removed code refers to: mostly error messages and documentation.
import { type Encoded, encodeSized } from "./binary.ts";
import { canHoldAddress, decodeInstructions, Opcode } from "./instructions.ts";
import { Section, type WasmModule } from "./module.ts";

const passiveSegmentKind = 1;
const memoryInitCode = 8;
/** Long enough that a table of numbers is not mistaken for text. */
const stringPattern = /(?<=\0)[\t\n\r -~]{12,}(?=\0)/g;

/** Returns the address of each data segment, from the start function's `memory.init` instructions. */
function findSegmentAddresses(module: WasmModule): number[] {
  const body = module.bodies[
    module.startFunctionIndex - module.importedFunctionCount
  ] as Uint8Array;
  const instructions = decodeInstructions(body);
  const addresses: number[] = [];
  instructions.forEach(({ opcode, start }, index) => {
    if (opcode !== Opcode.bulkMemoryPrefix || body[start + 1] !== memoryInitCode) return;
    // The operands are the address, the offset in the segment, and the length.
    const address = instructions[index - 3];
    if (address?.opcode !== Opcode.i32Const)
      throw new Error(`the address of data segment ${addresses.length} is not a constant`);
    addresses.push(address.immediate);
  });
  return addresses;
}

/** Returns an array that is 1 at each address below `length` that `bodies` contain as a constant. */
function markAddresses(bodies: Uint8Array[], length: number): Uint8Array {
  const isMarked = new Uint8Array(length);
  for (const body of bodies) {
    for (const instruction of decodeInstructions(body))
      if (canHoldAddress(instruction)) isMarked[instruction.immediate] = 1;
  }
  return isMarked;
}

/**
 * Returns the data section. Like a conservative garbage collector, it retains each string into which
 * any constant of `trimmedBodies` or any aligned word of data could point. A string that the stock
 * code does not address directly may be part of an array, and is retained too.
 */
export function trimData(module: WasmModule, trimmedBodies: Uint8Array[]): Encoded[] {
  const addresses = findSegmentAddresses(module);
  const contents = module.readSection(Section.data, (reader) => {
    if (reader.readByte() !== passiveSegmentKind) throw new Error("expected passive data segments");
    return reader.readSized();
  });
  if (addresses.length !== contents.length)
    throw new Error(`found ${addresses.length} addresses for ${contents.length} data segments`);
  const segments = contents.map((content, index) => {
    const start = addresses[index] as number;
    return { content, start, end: start + content.length };
  });
  const memory = Buffer.alloc(Math.max(...segments.map(({ end }) => end)) + 4);
  for (const { content, start } of segments) memory.set(content, start);

  const isUsedByStock = markAddresses(module.bodies, memory.length);
  const isLive = markAddresses(trimmedBodies, memory.length);
  for (let address = 0; address + 4 <= memory.length; address += 4)
    isLive[memory.readUInt32LE(address)] = 1;
  for (const { index, 0: text } of memory.toString("latin1").matchAll(stringPattern)) {
    const end = index + text.length;
    if (isUsedByStock[index] && !isLive.subarray(index, end + 1).includes(1))
      memory.fill(0, index, end);
  }
  return segments.map(({ start, end }) => [
    passiveSegmentKind,
    encodeSized(memory.subarray(start, end)),
  ]);
}
