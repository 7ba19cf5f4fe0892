/** Reads the files in {@code deliberate/tables}, which hold what the packs know. */
@NullMarked
package deliberate.internal.table;

import org.jspecify.annotations.NullMarked;
