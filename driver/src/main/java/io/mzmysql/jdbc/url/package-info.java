/**
 * Turns a URL and its properties into checked settings.
 *
 * <p>Invariant: every option is declared once, in {@link io.mzmysql.jdbc.url.Options} or {@link
 * io.mzmysql.jdbc.url.ConnectorOptions}, and no error repeats a value or any other part of the URL
 * that could belong to a password.
 */
@NullMarked
package io.mzmysql.jdbc.url;

import org.jspecify.annotations.NullMarked;
