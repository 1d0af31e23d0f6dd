// Prints the resident memory, in bytes, that each of several live decoders adds to a Node process.
import { setTimeout as sleep } from "node:timers/promises";
import { createDecoder, type Decoder } from "anyswipe";
import { getBenchmarkSwipes } from "./support/swipes.ts";

const swipes = getBenchmarkSwipes(300);
const decoders: Decoder[] = [];
const addedBytes: number[] = [];
for (let index = 0; index < 4; index++) {
  const bytesBefore = process.memoryUsage.rss();
  const decoder = await createDecoder();
  decoders.push(decoder);
  for (const { points, context } of swipes) await decoder.decode(points, { context });
  await sleep(1000); // lets the optimizing compiler's threads finish
  addedBytes.push(process.memoryUsage.rss() - bytesBefore);
}
console.log(JSON.stringify(addedBytes));
