/** A Spring AI assistant, and a tool endpoint for agents in other processes. */
@NullMarked
package example.shop;

import org.jspecify.annotations.NullMarked;
