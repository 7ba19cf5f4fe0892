/** Takes secrets out of what is written, by key and by shape. */
@NullMarked
package deliberate.internal.redaction;

import org.jspecify.annotations.NullMarked;
