/** What the operator is told on stderr. */
@NullMarked
package deliberate.internal.notice;

import org.jspecify.annotations.NullMarked;
