pause: 暂停
resume: 继续
draw_line: 划线
