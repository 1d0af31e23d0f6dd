/** The pages linked in the header. Each is built from the index.html in its directory. */
export const pages = [
  { title: "Type", path: "" },
  { title: "Studio", path: "studio/" },
  { title: "Donate", path: "donate/" },
] as const;

/** "../" for "/studio/index.html". URLs are relative, so the site works under any base path. */
export const getRelativeRoot = (page: string) => "../".repeat(page.split("/").length - 2) || "./";
