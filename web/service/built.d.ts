declare const VERSION: string;
/** Each file's name, and its hash as `integrity` takes it. */
declare const FILES: Record<string, string>;
