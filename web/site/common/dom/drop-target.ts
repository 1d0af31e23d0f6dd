/** Calls `handleFiles` with the files dropped anywhere on the page, while `isEnabled` is true. */
export function setUpDropTarget(
  handleFiles: (files: File[]) => unknown,
  isEnabled = () => true,
): void {
  const acceptsDrag = (event: DragEvent) =>
    event.dataTransfer?.types.includes("Files") && isEnabled();
  const setHighlight = (isVisible: boolean) =>
    document.body.classList.toggle("drop-target", isVisible);
  addEventListener("dragover", (event) => {
    if (!acceptsDrag(event)) return;
    event.preventDefault();
    setHighlight(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setHighlight(false));
  addEventListener("drop", (event) => {
    if (!acceptsDrag(event)) return;
    event.preventDefault();
    setHighlight(false);
    handleFiles([...(event.dataTransfer?.files ?? [])]);
  });
}
