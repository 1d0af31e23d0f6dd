// Reads and rewrites the sections of a WebAssembly module.
import { ByteReader, concatenate, type Encoded, encodeSized, encodeVector } from "./binary.ts";

export const Section = {
  import: 2,
  memory: 5,
  export: 7,
  start: 8,
  element: 9,
  code: 10,
  data: 11,
} as const;

/** The ids of the sections, in the order that the format requires. */
const sectionOrder = [1, 2, 3, 4, 5, 13, 6, 7, 8, 9, 12, 10, 11];
const header = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);

export class WasmModule {
  /** Starts at offset 0 of its buffer, so the `byteOffset` of a body is its offset in the file. */
  readonly bytes: Uint8Array;
  readonly #sections = new Map<number, Uint8Array>();
  /** The index of the function of `bodies[0]`. */
  readonly importedFunctionCount: number;
  readonly bodies: Uint8Array[];

  constructor(bytes: Uint8Array) {
    this.bytes = new Uint8Array(bytes);
    const reader = new ByteReader(this.bytes.subarray(header.length));
    while (!reader.isAtEnd) this.#sections.set(reader.readByte(), reader.readSized());
    this.bodies = this.readSection(Section.code, (code) => code.readSized());
    this.importedFunctionCount = this.readSection(Section.import, readImportKind).filter(
      (kind) => kind === "function",
    ).length;
  }

  get startFunctionIndex(): number {
    return new ByteReader(this.#sections.get(Section.start) ?? new Uint8Array()).readUnsigned();
  }

  /** Reads a section that is a vector. */
  readSection<T>(id: number, readElement: (reader: ByteReader) => T): T[] {
    const reader = new ByteReader(this.#sections.get(id) ?? new Uint8Array(1));
    return reader.readVector(() => readElement(reader));
  }

  /** Encodes the module with the vector sections in `replacements`, and without custom sections. */
  encode(replacements: Record<number, Encoded[]>): Uint8Array<ArrayBuffer> {
    const sections = sectionOrder.map((id) => {
      const replacement = replacements[id];
      const content = replacement ? encodeVector(replacement) : this.#sections.get(id);
      return content ? [id, encodeSized(content)] : [];
    });
    return concatenate([header, sections]);
  }
}

function readImportKind(reader: ByteReader): "function" | "memory" {
  reader.readSized();
  reader.readSized();
  const kind = reader.readByte();
  if (kind !== 0 && kind !== 2) throw new Error(`unsupported import kind ${kind}`);
  const typeOrFlags = reader.readUnsigned();
  if (kind === 0) return "function";
  reader.readUnsigned();
  if (typeOrFlags & 1) reader.readUnsigned();
  return "memory";
}
