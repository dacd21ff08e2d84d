/**
 * Shows rows of run-time values as JDBC results.
 *
 * <p>Invariant: a getter gives the value, or the error, that Connector/J gives for MySQL's text of
 * the same value. The one departure is {@code getString} of a temporal value, which is that text.
 */
@NullMarked
package io.mzmysql.jdbc.result;

import org.jspecify.annotations.NullMarked;
