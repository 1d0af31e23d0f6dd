import type { ContextModel, Core, Lexicon } from "anyswipe:core";
import { loadBytes } from "../../assets/load-bytes.ts";
import type { Bytes, ResolvedFile } from "../../assets/types.ts";
import type { LanguageFiles } from "../protocol.ts";
import type { Setup } from "../types.ts";
import { unwrapResult } from "./core.ts";

/** A lower bound on the parsing speed, far below that of any phone. It extends the timeout. */
const minLexiconBytesPerMs = 100;

/** A language's lexicon and context model in the core. */
export interface Language {
  /** The URL of a bundled lexicon, whose contents never change. */
  bundledUrl: string | undefined;
  lexicon: Lexicon;
  /** Cached, since computing it scans the lexicon and it does not depend on the layout. */
  accents: Setup["accents"];
  context: ContextModel | null;
  /** The file of the context model, until that has loaded. */
  pendingContext: ResolvedFile | undefined;
}

const getBundledUrl = (file: ResolvedFile) =>
  typeof file === "object" && "url" in file ? file.url : undefined;

export const loadContextBytes = (file: ResolvedFile) => loadBytes(file, "the context model");

export function setContextModel(core: Core, language: Language, bytes: Bytes): ContextModel {
  language.context = unwrapResult(core.readContextModel(bytes));
  language.pendingContext = undefined;
  return language.context;
}

/** Deletes the handles of each of `languages` that is not in `retained`. */
export function releaseLanguages(languages: Language[], retained: Language[]): void {
  for (const { lexicon, context } of languages.filter((language) => !retained.includes(language))) {
    lexicon.delete();
    context?.delete();
  }
}

interface LoadOptions {
  /** Languages that are not downloaded again. */
  loaded: Language[];
  deferContext: boolean;
  /** Called before a lexicon is parsed, with the maximum duration. */
  onBusy(maxDurationMs: number): void;
}

/** Downloads the languages in parallel, and parses them. A failure leaves no handle undeleted. */
export async function loadLanguages(
  corePromise: Promise<Core>,
  files: LanguageFiles[],
  { loaded, deferContext, onBusy }: LoadOptions,
): Promise<Language[]> {
  const downloadLanguage = async ({ lexicon, context }: LanguageFiles) => {
    const bundledUrl = getBundledUrl(lexicon);
    const existing = loaded.find((language) => bundledUrl && language.bundledUrl === bundledUrl);
    const contextFile = existing ? existing.pendingContext : context;
    const [source, contextBytes] = await Promise.all([
      existing ?? loadBytes(lexicon, "the lexicon"),
      contextFile && !deferContext ? loadContextBytes(contextFile) : undefined,
    ]);
    return { bundledUrl, source, contextFile, contextBytes };
  };
  const [core, downloads] = await Promise.all([
    corePromise,
    Promise.all(files.map(downloadLanguage)),
  ]);
  const parseLexicon = (bytes: Bytes, contextFile: ResolvedFile | undefined) => {
    onBusy(bytes.length / minLexiconBytesPerMs);
    const lexicon = unwrapResult(core.readLexicon(bytes));
    // A lexicon's embedded context model takes precedence over the language's.
    const pendingContext = core.hasContextModel(lexicon) ? undefined : contextFile;
    return { lexicon, accents: core.listAccents(lexicon), context: null, pendingContext };
  };
  const languages: Language[] = [];
  try {
    for (const { bundledUrl, source, contextFile, contextBytes } of downloads) {
      const language =
        source instanceof Uint8Array
          ? { bundledUrl, ...parseLexicon(source, contextFile) }
          : source;
      languages.push(language);
      if (contextBytes && language.pendingContext) setContextModel(core, language, contextBytes);
    }
    return languages;
  } catch (error) {
    releaseLanguages(languages, loaded);
    throw error;
  }
}

/** Joins each key's accented letters, in the order of the languages. */
export function mergeAccents(languages: Language[]): Setup["accents"] {
  const merged: Record<string, string> = {};
  for (const [base, letters] of languages.flatMap(({ accents }) => Object.entries(accents)))
    merged[base] = [...new Set((merged[base] ?? "") + letters)].join("");
  return merged;
}
