// Sample files for the tests of users' own word lists. The sentences are model-written.
import type { Page } from "playwright-core";

/** No built-in language or layout has this script. */
export const georgianText = `დღეს კარგი ამინდია და ჩვენ ქალაქში მივდივართ.
ჩემი მეგობარი წიგნს კითხულობს და ჩაის სვამს.
საღამოს ყველანი სახლში დავბრუნდებით და ვისადილებთ.
ბავშვები ეზოში თამაშობენ, ძაღლი კი ხესთან წევს.
`.repeat(20);

export const swahiliText = `Leo tunakwenda sokoni kununua matunda na mboga.
Watoto wanacheza mpira uwanjani kila jioni.
Mwalimu anasoma kitabu kizuri darasani asubuhi.
Rafiki yangu anapenda chai na mkate.
`.repeat(20);

export const gboardExport =
  "# Gboard Dictionary version:1\nkx\tKing's Cross\ten-GB\n\tQuorbix\ten-GB\n\trobin@example.org\ten-GB\n";

/** An AOSP binary dictionary whose Latin-1 `words` are all nodes of the root. */
export function createAospDictionary(locale: string, words: string[]): Buffer {
  const attributes = `locale\x1f${locale}\x1f`;
  const header = `\x9b\xc1\x3a\xfe\0\xca\0\0\0\0\0${String.fromCharCode(12 + attributes.length)}`;
  const nodes = words.map((word) => `\x30${word}\x1f\x96`).join("");
  return Buffer.from(header + attributes + String.fromCharCode(words.length) + nodes, "latin1");
}

export async function dropFile(page: Page, name: string, bytes: string | Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(bytes)] },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}
