/** Keeps the values that placeholders stand for, and puts them back into arguments. */
@NullMarked
package deliberate.internal.masked;

import org.jspecify.annotations.NullMarked;
