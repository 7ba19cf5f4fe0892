/** The {@code decisions:} section: what each bounded decision is, read and checked. */
@NullMarked
package deliberate.internal.definition;

import org.jspecify.annotations.NullMarked;
