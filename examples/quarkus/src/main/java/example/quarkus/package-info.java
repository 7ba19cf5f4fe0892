/** A shop's assistant, as a Quarkus command-line application. */
@NullMarked
package example.quarkus;

import org.jspecify.annotations.NullMarked;
