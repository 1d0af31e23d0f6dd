// Identifies the graph of an ONNX file apart from its weights, to choose a runtime for it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

// Field numbers and data types of onnx.proto.
const graphField = 7;
/** The producer's name and version, the model's version, its description and its metadata. */
const descriptiveFields = [2, 3, 5, 6, 14];
const initializerField = 5;
const dataTypeField = 2;
const rawDataField = 9;
const elementBytesByFloatType: Record<number, number> = { 1: 4, 10: 2 };

interface Field {
  number: number;
  /** The value of a varint, or the length of `content`. */
  value: number;
  content: Uint8Array;
  /** The whole field, including its tag. */
  bytes: Uint8Array;
}

/** Throws if `message` is truncated, or has a field that is not a varint or length-delimited. */
function* readFields(message: Uint8Array): Generator<Field> {
  let offset = 0;
  const readVarint = () => {
    let value = 0;
    for (let scale = 1; offset < message.length && scale < 2 ** 64; scale *= 128) {
      const byte = message[offset++] as number;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Error(`invalid varint before offset ${offset}`);
  };
  while (offset < message.length) {
    const start = offset;
    const [tag, value] = [readVarint(), readVarint()];
    const contentStart = offset;
    if (tag % 8 === 2) offset += value;
    if ((tag % 8 !== 0 && tag % 8 !== 2) || offset > message.length)
      throw new Error(`invalid field at offset ${start}`);
    const content = message.subarray(contentStart, offset);
    yield { number: Math.floor(tag / 8), value, content, bytes: message.subarray(start, offset) };
  }
}

export interface GraphVisitor {
  /** Receives the little-endian elements of a floating-point initializer that is not a scalar. */
  onWeights(weights: Uint8Array, elementBytes: number): void;
  /** Receives the other fields that can affect how the graph runs. */
  onStructure(field: Uint8Array): void;
}

function visitInitializer(tensor: Uint8Array, visitor: GraphVisitor): void {
  let elementBytes: number | undefined;
  for (const { number, value, content, bytes } of readFields(tensor)) {
    if (number === dataTypeField) elementBytes = elementBytesByFloatType[value];
    // Scalars are structure, since the runtime fuses operators depending on their values.
    if (number === rawDataField && elementBytes && value > elementBytes)
      visitor.onWeights(content, elementBytes);
    else visitor.onStructure(bytes);
  }
}

/** The visitor receives views of `model`. */
export function visitGraph(model: Uint8Array, visitor: GraphVisitor): void {
  for (const { number, content, bytes } of readFields(model)) {
    if (number === graphField) {
      for (const field of readFields(content)) {
        if (field.number === initializerField) visitInitializer(field.content, visitor);
        else visitor.onStructure(field.bytes);
      }
    } else if (!descriptiveFields.includes(number)) {
      visitor.onStructure(bytes);
    }
  }
}

/** Returns a hash that fine-tuning does not change, or undefined if `model` cannot be parsed. */
export function hashGraph(model: Uint8Array): string | undefined {
  const hash = sha256.create();
  try {
    visitGraph(model, {
      onWeights: ({ length }) => hash.update(new Uint8Array(Uint32Array.of(length).buffer)),
      onStructure: (field) => hash.update(field),
    });
  } catch {
    return undefined; // the stock runtime then reports the cause
  }
  return bytesToHex(hash.digest()).slice(0, 16);
}
