/** Downloads `text` as a file whose name is a slug of `title`, followed by `extension`. */
export function downloadTextFile(text: string, title: string, extension: string): void {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["layout"];
  const link = document.createElement("a");
  link.download = words.join("-").slice(0, 60) + extension;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
