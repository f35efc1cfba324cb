/** The address of a form that leads back to this screen. @param {"/login" | "/signup"} path */
export const returningHere = (path) => `${path}?next=${encodeURIComponent(location.hash.slice(1) || "/")}`;
