import type { LabelName } from "../../shared/labels.ts";

const circle = "M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17";

/** The recent emoji, and then the groups of the data file. Each icon has a 24 by 24 viewBox. */
export const categories: readonly { label: LabelName; iconPath: string }[] = [
  { label: "emojiRecent", iconPath: `${circle}M12 7.5V12l3 2` },
  { label: "emojiSmileys", iconPath: `${circle}M9 9.5v.5M15 9.5v.5M8.5 14a4 4 0 007 0` },
  {
    label: "emojiPeople",
    iconPath: "M12 4a3.7 3.7 0 100 7.4A3.7 3.7 0 0012 4M4.5 20c.5-7 14.5-7 15 0",
  },
  { label: "emojiNature", iconPath: "M19.5 4.5C4 4 3.5 13 7 17s13 3 12.5-12.5M4 20l9-9" },
  {
    label: "emojiFood",
    iconPath: "M5 4v4.5a3 3 0 006 0V4M8 4v16M18.5 20V4c-3 1.5-4 6-4 10h4",
  },
  {
    label: "emojiTravel",
    iconPath: "M4 17v-5l2.5-6.5h11L20 12v5zM4 12h16M7 17v2.5M17 17v2.5",
  },
  {
    label: "emojiActivities",
    iconPath: `${circle}M6 6a8.5 8.5 0 010 12M18 6a8.5 8.5 0 000 12`,
  },
  { label: "emojiObjects", iconPath: "M9.5 17v-2a6 6 0 115 0v2zM10 20.5h4" },
  { label: "emojiSymbols", iconPath: "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15" },
  { label: "emojiFlags", iconPath: "M6 20.5v-16h13l-3 4.5 3 4.5H6" },
];
