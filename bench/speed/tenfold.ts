// Measures how decoding and loading scale when each input is ten times its typical size.
import { readFile } from "node:fs/promises";
import { createDecoder, type Decoder, type LayoutJson, type Point } from "anyswipe";
import { qwerty } from "../../tests/support/package.ts";
import { generateSwipe } from "../../tests/support/swipes.ts";
import { timeInterleaved, type Variant } from "./browser/timing.ts";
import { createLargeLayout, mapToLargeLayout } from "./support/layouts.ts";
import { type BenchmarkPart, type Figure, formatNumber, logProgress } from "./support/report.ts";
import { computeMedian, measureMs, runRepeatedly } from "./support/statistics.ts";
import { describeSwipes, getBenchmarkSwipes, resamplePoints } from "./support/swipes.ts";
import {
  type BuiltLexicon,
  buildLexicon,
  buildTypicalAndTenfoldLexicons,
  longWord,
} from "./support/words.ts";

const largePointCount = 5000;

async function measureDecoding(typical: BuiltLexicon, large: BuiltLexicon, count: number) {
  const decoders: Decoder[] = [];
  const openDecoder = async ({ path }: BuiltLexicon, layout: LayoutJson) => {
    const decoder = await createDecoder({ layout, language: "en", lexicon: path });
    decoders.push(decoder);
    return decoder;
  };
  const createVariant =
    (decoder: Decoder, transform = (points: Point[]) => points): Variant =>
    ({ points, context }) => {
      const transformed = transform(points);
      return () => decoder.decode(transformed, { context });
    };
  const moveToLargeLayout = (points: Point[]) => points.map(mapToLargeLayout);
  try {
    const typicalDecoder = await openDecoder(typical, qwerty);
    const largestDecoder = await openDecoder(large, createLargeLayout("distinct"));
    const longSwipe = generateSwipe(longWord, qwerty);
    const largestSwipe = resamplePoints(moveToLargeLayout(longSwipe), largePointCount);
    const variants = {
      typical: createVariant(typicalDecoder),
      [`${formatNumber(large.count)} words`]: createVariant(await openDecoder(large, qwerty)),
      "256 keys": createVariant(
        await openDecoder(typical, createLargeLayout("distinct")),
        moveToLargeLayout,
      ),
      "256 keys, each letter on about ten": createVariant(
        await openDecoder(typical, createLargeLayout("repeated")),
        moveToLargeLayout,
      ),
      [`${formatNumber(largePointCount)} points`]: createVariant(typicalDecoder, (points) =>
        resamplePoints(points, largePointCount),
      ),
      [`a word of ${longWord.length} letters`]: createVariant(typicalDecoder, () => longSwipe),
      "all four together": createVariant(largestDecoder, () => largestSwipe),
    };
    const { typical: baseline, ...others } = await timeInterleaved(
      variants,
      getBenchmarkSwipes(count),
    );
    const figures = Object.entries(others).map(
      ([name, times]): Figure => ({
        name: `${name}: relative to a typical decode`,
        value: computeMedian(times) / computeMedian(baseline),
        unit: "x",
        at_most: 3,
        beside: `${formatNumber(computeMedian(times), "ms")} / ${formatNumber(computeMedian(baseline), "ms")}`,
      }),
    );
    // The timings are meaningful only if the search still finds the correct word.
    const results = [
      await typicalDecoder.decode(longSwipe),
      await largestDecoder.decode(largestSwipe),
    ];
    const correctCount = results.filter(([best]) => best?.word === longWord).length;
    const name = "the long word ranks first, alone and with all four together";
    return [...figures, { name, value: correctCount, unit: "", at_least: results.length }];
  } finally {
    for (const decoder of decoders) decoder.dispose();
  }
}

/** Times `setLanguage` in a new decoder each time, because heap growth is part of the cost. */
async function measureLoadMs({ path }: BuiltLexicon, repeatCount: number): Promise<number> {
  const bytes = await readFile(path);
  const loadLexicon = async () => {
    const decoder = await createDecoder({ engine: "template", lexicon: Buffer.from("word\n") });
    return measureMs(() => decoder.setLanguage("en", bytes)).finally(decoder.dispose);
  };
  return computeMedian(await runRepeatedly(repeatCount, loadLexicon));
}

export const benchmarkTenfold: BenchmarkPart = async (quick) => {
  const { typical, large } = await buildTypicalAndTenfoldLexicons(quick);
  const count = quick ? 10 : 200;
  logProgress("timing decodes");
  const figures = await measureDecoding(typical, large, count);
  logProgress("timing loads");
  const repeatCount = quick ? 1 : 3;
  const fixedMs = await measureLoadMs(await buildLexicon(100), repeatCount);
  const [typicalMs, largeMs] = [
    await measureLoadMs(typical, repeatCount),
    await measureLoadMs(large, repeatCount),
  ];
  const sizeRatio = large.count / typical.count;
  return {
    method: [
      `The npm package in Node; medians of round trips on ${describeSwipes(count)} with context.`,
      "The extra words are spliced from English words. The long word's swipe is synthetic.",
    ],
    figures: [
      ...figures,
      {
        name: `load time per word: ${formatNumber(large.count)} relative to ${formatNumber(typical.count)}`,
        value: largeMs / typicalMs / sizeRatio,
        unit: "x",
        at_most: 1,
        beside: `${formatNumber(largeMs, "ms")} and ${formatNumber(typicalMs, "ms")}`,
      },
      {
        name: "  excluding the load time of 100 words",
        value: (largeMs - fixedMs) / (typicalMs - fixedMs) / sizeRatio,
        unit: "x",
        beside: formatNumber(fixedMs, "ms"),
      },
    ],
  };
};
