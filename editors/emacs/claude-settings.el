;;; claude-settings.el --- settings-ls through Eglot  -*- lexical-binding: t -*-

(define-derived-mode claude-settings-mode js-json-mode "Claude settings")
(dolist (pattern '("/\\.claude/settings\\(\\.local\\)?\\.json\\'"
                   "/managed-settings\\(\\.d/[^/]+\\)?\\.json\\'"
                   "/settings-ls\\.jsonc\\'"))
  (add-to-list 'auto-mode-alist (cons pattern #'claude-settings-mode)))
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(claude-settings-mode "settings-ls" "serve")))
(add-hook 'claude-settings-mode-hook #'eglot-ensure)
