export function validateFileSize(file: File, maxMegabytes: number): void {
  if (file.size === 0) throw new Error("it is empty");
  if (file.size > maxMegabytes * 1e6) {
    throw new Error(`it is larger than the limit of ${maxMegabytes} MB`);
  }
}
