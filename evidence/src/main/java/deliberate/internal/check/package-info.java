/** What one pass over a run finds: its schema, chain, seal, capture health and counts. */
@NullMarked
package deliberate.internal.check;

import org.jspecify.annotations.NullMarked;
