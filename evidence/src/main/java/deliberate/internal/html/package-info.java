/** Fills the templates in {@code src/main/jte}, so that every value stays text. */
@NullMarked
package deliberate.internal.html;

import org.jspecify.annotations.NullMarked;
