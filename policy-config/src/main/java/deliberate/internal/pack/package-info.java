/** Ready-made rules, and the tables of what they know. */
@NullMarked
package deliberate.internal.pack;

import org.jspecify.annotations.NullMarked;
