/**
 * Programs that show the driver at work.
 *
 * <p>Invariant: they reach the mirror through plain JDBC, and by themselves write only to a server
 * that they started.
 */
@NullMarked
package io.mzmysql.samples;

import org.jspecify.annotations.NullMarked;
