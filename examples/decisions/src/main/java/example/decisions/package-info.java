/** Short programs on the decision runtime. They read the {@code deliberate.yaml} beside them. */
@NullMarked
package example.decisions;

import org.jspecify.annotations.NullMarked;
