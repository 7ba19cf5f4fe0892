/** A support agent that works with private data and reads pages that anyone can write. */
@NullMarked
package example.privacy;

import org.jspecify.annotations.NullMarked;
