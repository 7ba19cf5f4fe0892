/** Joins a held call, its answer and its execution, which are lines of different runs. */
@NullMarked
package deliberate.internal.story;

import org.jspecify.annotations.NullMarked;
