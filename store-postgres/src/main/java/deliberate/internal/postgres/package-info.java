/** The store in PostgreSQL. */
@NullMarked
package deliberate.internal.postgres;

import org.jspecify.annotations.NullMarked;
