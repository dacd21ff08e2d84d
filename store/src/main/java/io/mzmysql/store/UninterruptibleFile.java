package io.mzmysql.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * An H2 file system on {@link RandomAccessFile}. A {@link FileChannel} closes for every thread when
 * one that uses it is interrupted, so a cancelled query would end the store. Public only because H2
 * creates it by reflection.
 */
public final class UninterruptibleFile extends FilePathWrapper {
  private static final String SCHEME = "mzmysql";

  static {
    FilePath.register(new UninterruptibleFile());
  }

  static String nameOf(Path file) {
    return SCHEME + ":" + file.toAbsolutePath();
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileChannel open(String mode) throws IOException {
    return new Channel(new RandomAccessFile(getBase().toString(), mode));
  }

  private static final class Channel extends FileBaseDefault {
    /** The JDK copies each transfer through native memory of the same size. */
    private static final int MOST_BYTES_AT_ONCE = 64 << 10;

    private final RandomAccessFile file;

    Channel(RandomAccessFile file) {
      this.file = file;
    }

    @Override
    public synchronized int read(ByteBuffer into, long position) throws IOException {
      file.seek(position);
      int count = file.read(into.array(), into.arrayOffset() + into.position(), stepOf(into));
      into.position(into.position() + Math.max(count, 0));
      return count;
    }

    @Override
    public synchronized int write(ByteBuffer from, long position) throws IOException {
      int count = stepOf(from);
      file.seek(position);
      file.write(from.array(), from.arrayOffset() + from.position(), count);
      from.position(from.position() + count);
      return count;
    }

    private static int stepOf(ByteBuffer buffer) {
      return Math.min(buffer.remaining(), MOST_BYTES_AT_ONCE);
    }

    @Override
    public synchronized long size() throws IOException {
      return file.length();
    }

    @Override
    public void force(boolean metaData) throws IOException {
      file.getFD().sync();
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
      return file.getChannel().tryLock(position, size, shared);
    }

    @Override
    protected void implTruncate(long size) throws IOException {
      if (size < file.length()) {
        file.setLength(size);
      }
    }

    @Override
    protected void implCloseChannel() throws IOException {
      file.close();
    }
  }
}
