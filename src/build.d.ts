/** The package's version, set by the build. */
declare const VERSION: string;
/** Differs between builds, so that one never trusts another's cache. */
declare const BUILD_ID: number;
