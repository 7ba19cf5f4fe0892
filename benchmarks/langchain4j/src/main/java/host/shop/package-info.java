/** A support agent with nothing of Deliberate's in it. */
@NullMarked
package host.shop;

import org.jspecify.annotations.NullMarked;
