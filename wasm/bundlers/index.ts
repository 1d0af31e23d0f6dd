// The package entry `anyswipe/bundlers`: plugins that limit a site's build to some languages. They
// run in Node, from dist/, and empty the other languages' URLs before the bundler resolves them.
import { readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";

export interface PluginOptions {
  /** The codes of the built-in languages to deploy. */
  languages: readonly string[];
}

type AssetFilter = (
  name: string,
  source?: unknown,
  info?: { sourceFilename?: string; development?: boolean },
) => boolean;

/** The members of webpack's `Compiler` that the plugin uses. */
interface WebpackCompiler {
  context: string;
  options: { module: { rules: unknown[] }; performance?: false | { assetFilter?: unknown } };
}

const languageUrlPattern =
  /new URL\("\.\/([\w-]+)\.(?:lexicon|context|emoji)\.gz", import\.meta\.url\)\.href/g;

const isPackageScript = (path: string) =>
  path.endsWith(".js") && dirname(resolve(path)) === import.meta.dirname;

function requireLanguages(options: PluginOptions): string[] {
  const available = readdirSync(import.meta.dirname).flatMap(
    (file) => /^(.+)\.lexicon\.gz$/.exec(file)?.[1] ?? [],
  );
  if (!Array.isArray(options?.languages))
    throw new Error(`"languages" must be an array, got ${typeof options?.languages}`);
  for (const code of options.languages) {
    if (!available.includes(code))
      throw new Error(`"languages" has "${code}": expected some of ${available.join(", ")}`);
  }
  return [...options.languages];
}

function removeOtherLanguages(source: string, languages: readonly string[]): string {
  return source.replace(languageUrlPattern, (url, code) => (languages.includes(code) ? url : '""'));
}

export function createVitePlugin(options: PluginOptions) {
  const languages = requireLanguages(options);
  return {
    name: "anyswipe-languages",
    enforce: "pre" as const,
    transform(source: string, id: string) {
      if (!isPackageScript(id.replace(/\?.*/, ""))) return null;
      return { code: removeOtherLanguages(source, languages), map: null };
    },
  };
}

/** Excludes the package's assets, which are loaded on demand, from webpack's size warnings. */
function excludePackageAssets({ context, options }: WebpackCompiler): void {
  if (options.performance === false) return;
  const filter = options.performance?.assetFilter as AssetFilter | undefined;
  const assetFilter: AssetFilter = (name, source, info) => {
    const path = info?.sourceFilename;
    if (path && dirname(resolve(context, path)) === import.meta.dirname) return false;
    return filter ? filter(name, source, info) : !info?.development;
  };
  options.performance = { ...options.performance, assetFilter };
}

/** Without `options`, every language is deployed. */
export function createWebpackPlugin(options?: PluginOptions) {
  const languages = options && requireLanguages(options);
  return {
    apply(compiler: WebpackCompiler): void {
      excludePackageAssets(compiler);
      if (!languages) return;
      compiler.options.module.rules.push({
        test: isPackageScript,
        loader: import.meta.filename,
        options: { languages },
      });
    },
  };
}

/** The webpack loader that `createWebpackPlugin` installs. */
export default function loadScript(this: { getOptions(): PluginOptions }, source: string): string {
  return removeOtherLanguages(source, this.getOptions().languages);
}
