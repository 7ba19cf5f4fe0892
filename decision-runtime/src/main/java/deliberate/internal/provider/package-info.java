/** Puts a question to a model over HTTP, and reads its answer. */
@NullMarked
package deliberate.internal.provider;

import org.jspecify.annotations.NullMarked;
