// `web/build` writes routes.js, from what each module says that it holds.
export const MODULE_OF_ROUTE: Record<string, string>;
