/** Which processes use the store, and what each of them enforces. */
@NullMarked
package deliberate.internal.fleet;

import org.jspecify.annotations.NullMarked;
