/** Asking a model for its reasons, and reading what it sends. */
@NullMarked
package deliberate.internal.capture;

import org.jspecify.annotations.NullMarked;
