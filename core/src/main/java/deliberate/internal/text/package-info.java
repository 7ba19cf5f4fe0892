/** Makes text from users, models and tools safe to show. */
@NullMarked
package deliberate.internal.text;

import org.jspecify.annotations.NullMarked;
