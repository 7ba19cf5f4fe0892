/** JSON as plain Java values, read and written by streaming. */
@NullMarked
package deliberate.internal.json;

import org.jspecify.annotations.NullMarked;
