/** What rules remember of each conversation. */
@NullMarked
package deliberate.internal.history;

import org.jspecify.annotations.NullMarked;
