-- title: A constant in parentheses, the only default that TEXT, BLOB and JSON take, is added in place
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
ALTER TABLE t ADD a TEXT DEFAULT ('none '), ADD b BLOB NOT NULL DEFAULT (0x00FF), ADD c JSON DEFAULT ('{"b":1,  "a":[1.5,null]}'), ADD d JSON NOT NULL DEFAULT (JSON_ARRAY()), ADD e JSON DEFAULT (json_object()), ADD f INT DEFAULT (-7), ADD g VARCHAR(9) DEFAULT (_utf8mb4'x'), ADD h TEXT DEFAULT (NULL), ADD i LONGTEXT NOT NULL DEFAULT (''), ADD j DECIMAL(5,2) DEFAULT (1.5), ADD k DATE DEFAULT ('2020-01-02');
ALTER TABLE t ADD l TEXT DEFAULT ('é山😀'), ADD m TEXT CHARSET latin1 DEFAULT ('é'), ADD n TEXT DEFAULT ('it''s \\ "q"');
INSERT INTO t (id) VALUES (3);
UPDATE t SET v = 0 WHERE id = 1;
