-- title: CHAR columns of more than 255 bytes keep their length and padding rules
-- before
CREATE TABLE t (id INT PRIMARY KEY, a CHAR(255) CHARSET utf8mb4, b CHAR(64) CHARSET utf32, c BINARY(255), e ENUM('a ','b') CHARSET binary, s SET('x','y') CHARSET utf16);
INSERT INTO t VALUES (1, REPEAT('😀', 255), 'a ', x'20', 1, 3);
-- after
SET sql_mode = 'PAD_CHAR_TO_FULL_LENGTH';
INSERT INTO t VALUES (2, 'a', 'b', '', 1, 2);
UPDATE t SET id = id + 2;
