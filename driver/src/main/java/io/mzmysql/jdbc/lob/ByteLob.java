package io.mzmysql.jdbc.lob;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;

/** A {@link Blob}. */
public final class ByteLob implements Blob {
  private byte[] bytes;
  private int size;

  public ByteLob(byte[] bytes) {
    this.bytes = bytes;
    this.size = bytes.length;
  }

  @Override
  public long length() {
    return size;
  }

  @Override
  public byte[] getBytes(long position, int length) throws SQLException {
    int offset = Positions.offset(position, size);
    return Arrays.copyOfRange(bytes, offset, Positions.end(offset, length, size));
  }

  @Override
  public InputStream getBinaryStream() {
    return new ByteArrayInputStream(bytes, 0, size);
  }

  @Override
  public InputStream getBinaryStream(long position, long length) throws SQLException {
    return new ByteArrayInputStream(getBytes(position, (int) Math.min(length, size)));
  }

  @Override
  public long position(byte[] pattern, long start) throws SQLException {
    var text = new TextLob(new String(bytes, 0, size, ISO_8859_1));
    return text.position(new String(pattern, ISO_8859_1), start);
  }

  @Override
  public long position(Blob pattern, long start) throws SQLException {
    return position(pattern.getBytes(1, (int) pattern.length()), start);
  }

  @Override
  public int setBytes(long position, byte[] source) throws SQLException {
    return setBytes(position, source, 0, source.length);
  }

  @Override
  public int setBytes(long position, byte[] source, int from, int length) throws SQLException {
    put(Positions.offset(position, size), source, from, length);
    return length;
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    int start = Positions.offset(position, size);
    return new OutputStream() {
      private int offset = start;

      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] source, int from, int length) {
        put(offset, source, from, length);
        offset += length;
      }
    };
  }

  private void put(int offset, byte[] source, int from, int length) {
    if (offset + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(offset + length, 2 * bytes.length));
    }
    System.arraycopy(source, from, bytes, offset, length);
    size = Math.max(size, offset + length);
  }

  @Override
  public void truncate(long length) throws SQLException {
    size = Positions.offset(length + 1, size);
  }

  @Override
  public void free() {
    bytes = new byte[0];
    size = 0;
  }
}
