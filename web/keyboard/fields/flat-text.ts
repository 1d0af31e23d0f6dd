/**
 * The range of the text that a node produces. A line break before the node is a separate segment.
 */
interface Segment {
  node: Node;
  start: number;
  end: number;
}

const blockTagPattern = /^(ADDRESS|BLOCKQUOTE|D[DLT]|DIV|H[1-6R]|LI|[OU]L|P|PRE|SECTION|T[DHR])$/;

/** An element's contents as plain text, with conversions between text offsets and DOM positions. */
export class FlatText {
  text = "";
  readonly #host: HTMLElement;
  readonly #segments: Segment[] = [];
  readonly #spacePattern: RegExp;
  #hasPendingLineBreak = false;

  constructor(host: HTMLElement) {
    this.#host = host;
    // Editing writes a no-break space wherever a plain one would collapse.
    const preservesLineBreaks = /pre|break-spaces/.test(getComputedStyle(host).whiteSpace);
    this.#spacePattern = preservesLineBreaks ? /\u00a0/g : /[\u00a0\n\t]/g;
    this.#appendChildren(host);
  }

  toOffset(container: Node, offset: number): number {
    const textSegment =
      container instanceof Text && this.#segments.findLast(({ node }) => node === container);
    if (textSegment) return textSegment.start + offset;
    const point = new Range();
    point.setStart(container, offset);
    return this.#segments.findLast(({ node }) => point.comparePoint(node, 0) <= 0)?.end ?? 0;
  }

  /** At a boundary between two nodes, `start` maps to the later node and `end` to the earlier. */
  toRange(start: number, end: number): Range {
    const textSegments = this.#segments.filter(
      ({ node }, i, all) => node instanceof Text && all[i + 1]?.node !== node,
    );
    const first = textSegments.findLast(
      (segment) => segment.start <= start && start <= segment.end,
    );
    const last =
      start === end
        ? first
        : textSegments.find((segment) => segment.start <= end && end <= segment.end);
    const [from, to] = [this.#toPosition(start, first), this.#toPosition(end, last)];
    const range = new Range();
    if (from && to) {
      range.setStart(...from);
      range.setEnd(...to);
    } else {
      range.selectNodeContents(this.#host);
      range.collapse();
    }
    return range;
  }

  /** An offset that no text segment contains is beside a line break or an image. */
  #toPosition(offset: number, textSegment: Segment | undefined): [Node, number] | undefined {
    if (textSegment) return [textSegment.node, offset - textSegment.start];
    const segment = this.#segments.findLast(
      ({ node, start, end }) =>
        /^(BR|IMG)$/.test(node.nodeName) && start <= offset && offset <= end,
    );
    const parent = segment?.node.parentNode;
    if (!parent) return undefined;
    const index = [...parent.childNodes].indexOf(segment.node as ChildNode);
    return [parent, index + offset - segment.start];
  }

  #appendChildren(parent: Node): void {
    for (const node of parent.childNodes) {
      const isBlock = blockTagPattern.test(node.nodeName);
      if ((isBlock && this.text) || this.#hasPendingLineBreak) this.#appendSegment(node, "\n");
      this.#hasPendingLineBreak = false;
      if (node instanceof Text)
        this.#appendSegment(node, node.data.replace(this.#spacePattern, " "));
      else if (node.nodeName === "BR") this.#appendSegment(node, "\n");
      else if (node.nodeName === "IMG") this.#appendSegment(node, "\ufffc");
      else this.#appendChildren(node);
      if (isBlock) this.#hasPendingLineBreak = true;
    }
  }

  #appendSegment(node: Node, text: string): void {
    this.#segments.push({ node, start: this.text.length, end: this.text.length + text.length });
    this.text += text;
  }
}
