// The primitive encodings of the WebAssembly binary format.

export class ByteReader {
  readonly bytes: Uint8Array;
  offset = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get isAtEnd(): boolean {
    return this.offset >= this.bytes.length;
  }

  readByte(): number {
    const byte = this.bytes[this.offset++];
    if (byte === undefined) throw new Error(`unexpected end of data at offset ${this.offset - 1}`);
    return byte;
  }

  /** Reads an unsigned LEB128 number. It also skips a signed one. */
  readUnsigned(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.readByte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  readSigned(): number {
    const start = this.offset;
    const value = this.readUnsigned();
    const range = 128 ** (this.offset - start);
    return value >= range / 2 ? value - range : value;
  }

  /** Reads a length and that many bytes. */
  readSized(): Uint8Array {
    const length = this.readUnsigned();
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  readVector<T>(readElement: () => T): T[] {
    return Array.from({ length: this.readUnsigned() }, readElement);
  }
}

export function encodeUnsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...encodeUnsigned(value >>> 7)];
}

export function encodeSigned(value: number): number[] {
  const isLast = value >= -64 && value < 64;
  return isLast ? [value & 127] : [(value & 127) | 128, ...encodeSigned(value >> 7)];
}

/** Bytes, or a list of parts to concatenate. */
export type Encoded = Uint8Array | number | readonly Encoded[];

export function concatenate(encoded: Encoded): Uint8Array<ArrayBuffer> {
  const getLength = (part: Encoded): number => {
    if (typeof part === "number") return 1;
    if (part instanceof Uint8Array) return part.length;
    return part.reduce((sum: number, element) => sum + getLength(element), 0);
  };
  const bytes = new Uint8Array(getLength(encoded));
  let offset = 0;
  const write = (part: Encoded): void => {
    if (typeof part === "number") {
      bytes[offset++] = part;
    } else if (part instanceof Uint8Array) {
      bytes.set(part, offset);
      offset += part.length;
    } else {
      part.forEach(write);
    }
  };
  write(encoded);
  return bytes;
}

export function encodeSized(encoded: Encoded): Encoded {
  const bytes = concatenate(encoded);
  return [encodeUnsigned(bytes.length), bytes];
}

export function encodeVector(elements: readonly Encoded[]): Encoded {
  return [encodeUnsigned(elements.length), elements];
}
