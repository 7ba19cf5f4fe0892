/** What is shared by the adapters, which translate between a way in and the gate. */
@NullMarked
package deliberate.internal.adapter;

import org.jspecify.annotations.NullMarked;
