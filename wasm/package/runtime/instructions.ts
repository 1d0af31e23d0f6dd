// Decodes the instructions of WebAssembly 2.0 and of the threads proposal.
import { ByteReader } from "./binary.ts";

export const Opcode = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  brIf: 0x0d,
  i32Store8: 0x3a,
  i32Const: 0x41,
  i64Const: 0x42,
  bulkMemoryPrefix: 0xfc,
} as const;

export interface Instruction {
  /** The first byte, which is only the prefix of a SIMD, atomic or bulk memory instruction. */
  opcode: number;
  /** An index, an integer constant, or the offset of a memory access. Otherwise it is 0. */
  immediate: number;
  /** The byte range in the function's body. */
  start: number;
  end: number;
}

const isInRange = (value: number, min: number, max: number) => value >= min && value <= max;

function skipNumbers(reader: ByteReader, count: number): number {
  for (let index = 0; index < count; index++) reader.readUnsigned();
  return 0;
}

function skipBytes(reader: ByteReader, count: number): number {
  reader.offset += count;
  return 0;
}

function readMemoryOffset(reader: ByteReader): number {
  reader.readUnsigned(); // the alignment
  return reader.readUnsigned();
}

function readSimdImmediate(reader: ByteReader): number {
  const code = reader.readUnsigned();
  if (code <= 11 || code === 92 || code === 93) return readMemoryOffset(reader);
  if (code <= 13) return skipBytes(reader, 16);
  if (isInRange(code, 21, 34)) return skipBytes(reader, 1);
  return isInRange(code, 84, 91) ? readMemoryOffset(reader) + skipBytes(reader, 1) : 0;
}

function readImmediate(reader: ByteReader, opcode: number): number {
  if (isInRange(opcode, 0x45, 0xc4)) return 0;
  if (isInRange(opcode, 0x20, 0x26)) return reader.readUnsigned();
  if (isInRange(opcode, 0x28, 0x3e)) return readMemoryOffset(reader);
  switch (opcode) {
    case 0x41:
    case 0x42:
      return reader.readSigned();
    case 0x00:
    case 0x01:
    case 0x05:
    case 0x0b:
    case 0x0f:
    case 0x1a:
    case 0x1b:
      return 0;
    case 0x02:
    case 0x03:
    case 0x04:
    case 0x0c:
    case 0x0d:
    case 0x10:
    case 0x3f:
    case 0x40:
      return reader.readUnsigned();
    case 0x0e:
      return skipNumbers(reader, reader.readUnsigned() + 1);
    case 0x11:
      return skipNumbers(reader, 2);
    case 0x43:
      return skipBytes(reader, 4);
    case 0x44:
      return skipBytes(reader, 8);
    case 0xfc: {
      const code = reader.readUnsigned();
      return code < 8 ? 0 : skipNumbers(reader, [8, 10, 12, 14].includes(code) ? 2 : 1);
    }
    case 0xfd:
      return readSimdImmediate(reader);
    case 0xfe:
      return reader.readUnsigned() === 3 ? skipBytes(reader, 1) : readMemoryOffset(reader);
    default:
      throw new Error(`unsupported opcode 0x${opcode.toString(16)} at offset ${reader.offset - 1}`);
  }
}

/** Decodes a function's body. The first instruction starts after the declarations of locals. */
export function decodeInstructions(body: Uint8Array): Instruction[] {
  const reader = new ByteReader(body);
  skipNumbers(reader, 2 * reader.readUnsigned());
  const instructions: Instruction[] = [];
  while (!reader.isAtEnd) {
    const start = reader.offset;
    const opcode = reader.readByte();
    const immediate = readImmediate(reader, opcode);
    instructions.push({ opcode, immediate, start, end: reader.offset });
  }
  return instructions;
}

/** Whether the instruction's immediate can be an address in memory. */
export function canHoldAddress({ opcode }: Instruction): boolean {
  return isInRange(opcode, 0x28, Opcode.i64Const) || opcode > Opcode.bulkMemoryPrefix;
}
