/** A run told for people: the words that terminal and page share, and the page. */
@NullMarked
package deliberate.internal.replay;

import org.jspecify.annotations.NullMarked;
