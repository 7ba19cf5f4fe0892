/** Telling of what happens beside calls: lines in the journal, and webhooks. */
@NullMarked
package deliberate.internal.event;

import org.jspecify.annotations.NullMarked;
