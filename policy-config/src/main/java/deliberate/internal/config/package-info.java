/** {@code deliberate.yaml} as typed values. */
@NullMarked
package deliberate.internal.config;

import org.jspecify.annotations.NullMarked;
