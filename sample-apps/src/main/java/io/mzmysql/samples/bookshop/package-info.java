/**
 * An application on Hibernate and HikariCP that reads and writes.
 *
 * <p>Invariant: nothing here but the URL knows whether it runs on Connector/J or on the mirror.
 */
@NullMarked
package io.mzmysql.samples.bookshop;

import org.jspecify.annotations.NullMarked;
