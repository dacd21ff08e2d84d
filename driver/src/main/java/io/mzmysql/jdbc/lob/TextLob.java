package io.mzmysql.jdbc.lob;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;

/** A {@link Clob} and {@link NClob}. */
public final class TextLob implements NClob {
  private final StringBuilder text;

  public TextLob(String text) {
    this.text = new StringBuilder(text);
  }

  @Override
  public long length() {
    return text.length();
  }

  @Override
  public String getSubString(long position, int length) throws SQLException {
    int offset = Positions.offset(position, text.length());
    return text.substring(offset, Positions.end(offset, length, text.length()));
  }

  @Override
  public Reader getCharacterStream() {
    return new StringReader(text.toString());
  }

  @Override
  public Reader getCharacterStream(long position, long length) throws SQLException {
    return new StringReader(getSubString(position, (int) Math.min(length, text.length())));
  }

  @Override
  public InputStream getAsciiStream() {
    return new ByteArrayInputStream(text.toString().getBytes(US_ASCII));
  }

  @Override
  public long position(String pattern, long start) throws SQLException {
    int found = text.indexOf(pattern, Positions.offset(start, text.length()));
    return found < 0 ? -1 : found + 1L;
  }

  @Override
  public long position(Clob pattern, long start) throws SQLException {
    return position(pattern.getSubString(1, (int) pattern.length()), start);
  }

  @Override
  public int setString(long position, String source) throws SQLException {
    return setString(position, source, 0, source.length());
  }

  @Override
  public int setString(long position, String source, int from, int length) throws SQLException {
    put(Positions.offset(position, text.length()), source.substring(from, from + length));
    return length;
  }

  @Override
  public OutputStream setAsciiStream(long position) throws SQLException {
    int start = Positions.offset(position, text.length());
    return new OutputStream() {
      private int offset = start;

      @Override
      public void write(int value) {
        put(offset++, String.valueOf((char) (value & 0xFF)));
      }
    };
  }

  @Override
  public Writer setCharacterStream(long position) throws SQLException {
    int start = Positions.offset(position, text.length());
    return new Writer() {
      private int offset = start;

      @Override
      public void write(char[] source, int from, int length) {
        put(offset, new String(source, from, length));
        offset += length;
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  private void put(int offset, String part) {
    text.replace(offset, offset + part.length(), part);
  }

  @Override
  public void truncate(long length) throws SQLException {
    text.setLength(Positions.offset(length + 1, text.length()));
  }

  @Override
  public void free() {
    text.setLength(0);
    text.trimToSize();
  }
}
