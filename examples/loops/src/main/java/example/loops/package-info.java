/** One refund tool, called in three ways. */
@NullMarked
package example.loops;

import org.jspecify.annotations.NullMarked;
