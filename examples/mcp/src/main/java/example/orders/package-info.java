/** An order desk's one tool, served two ways. None of it knows of Deliberate. */
@NullMarked
package example.orders;

import org.jspecify.annotations.NullMarked;
